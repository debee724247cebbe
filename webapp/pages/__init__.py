"""What every page shares: its request, its addresses, its headers and its refusals."""
