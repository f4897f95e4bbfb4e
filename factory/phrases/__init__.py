"""Words in five languages: the one way to fill a phrase, and the words that all parts share.

`languages/` names the rules, the levels and the techniques. A part that has more to say, such as
the books or the explanations, keeps a folder of the same form beside its code.
"""
