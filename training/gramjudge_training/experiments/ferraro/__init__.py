"""Ferraro, Post and Van Durme (2012): count-induced tree fragments as features."""
