"""Proofs that no legal table meets a request, and what to tell whoever asked for one."""
