"""The player screen and paper"""
