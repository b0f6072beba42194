"""Rosters and printing"""
