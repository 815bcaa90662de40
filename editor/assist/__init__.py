"""Help with writing in any text field: chips, learning, spelling, speech and the access modes.

It knows a field only as a `TextTarget`, and the program around it only as a `Host`.
"""
