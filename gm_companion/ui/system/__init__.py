"""What the window needs of the computer: worker processes, sound, monitors and libraries."""
