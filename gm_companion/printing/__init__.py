"""Views to PDF pages. Qt is imported only when one is made."""
