from tests.loopback import reply

DRAWING = reply(
    b'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="1800"><path d="M0 0 900 900" '
    b'stroke="black"/></svg>',
    headers={"Content-Type": "image/svg+xml"},
)
