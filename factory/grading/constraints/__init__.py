"""The rungs for every modern rule. They know only the parts that `factory.propagation` narrows."""
