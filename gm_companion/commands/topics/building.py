"""Making and advancing characters"""
