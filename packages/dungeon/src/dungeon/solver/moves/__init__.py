"""What can be done next: single actions, walks, pushes and errands."""
