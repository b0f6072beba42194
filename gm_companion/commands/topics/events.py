"""Events and downtime"""
