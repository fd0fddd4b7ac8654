"""What a request meets before its route. All of it is plain ASGI."""
