"""Servers and their people: members, wallets, settings and hosts' cases."""
