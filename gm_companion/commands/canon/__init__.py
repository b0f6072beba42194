"""What the commands of the GM's own world do. It is loaded only when one of them is used."""
