"""The phones as dealer, so that not even the laptop knows a role. docs/sealed.md has the protocol."""
