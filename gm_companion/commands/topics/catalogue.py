"""Catalogues and templates"""
