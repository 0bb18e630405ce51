"""Guess what a refused question may mean: to suggest and to learn, never to answer."""
