"""Before the event: is this laptop ready?"""
