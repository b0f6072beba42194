"""The records of each subject, and the tables that hold them. `campaign/records.py` lists them all."""
