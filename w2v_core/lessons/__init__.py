"""What the lessons compute. Nothing that a lesson shows is typed in."""
