"""What only `bang` has in a thread: prose, claims, a roster and corrections."""
