"""Purses"""
