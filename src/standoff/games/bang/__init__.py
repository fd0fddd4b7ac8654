"""`bang`: the open-faced forum variant of BANG!"""
