"""A person's working hours and absences."""
