"""All that Python and JavaScript say to each other. `routes` lists the requests and their replies.

assets/js/transport/protocol.d.ts is generated from these types: python -m scripts.protocol
"""
