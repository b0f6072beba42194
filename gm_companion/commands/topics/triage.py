"""Triage"""
