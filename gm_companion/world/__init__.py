"""The gazetteer: the world of Lace & Steel and the rules reference, with links and search."""
