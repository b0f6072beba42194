"""The GM's own world"""
