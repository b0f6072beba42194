"""Dialogs and windows that open beside the main one. None is modal, so play goes on."""
