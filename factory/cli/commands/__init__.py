"""The commands, by job. Each imports the heavy libraries late, so that help is quick."""
