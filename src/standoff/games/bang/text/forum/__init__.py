"""bang in a forum thread: its prose, claims, rosters and corrections."""
