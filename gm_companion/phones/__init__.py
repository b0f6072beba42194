"""The server for other referees' browsers. Nothing here is imported until Phones is wanted."""
