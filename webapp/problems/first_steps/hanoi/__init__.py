"""The Towers of Hanoi: trusting a call to do a smaller job."""
