"""Logging in by the school's OpenID Connect provider. The protocol is in `web.single_sign_on.client`.

setup        the admin's settings, and what changing them does to logins
identities   what a provider's claims say of a person, and whether the address can be believed
ties         which account an identity opens
"""
