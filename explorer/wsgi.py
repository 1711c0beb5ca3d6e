"""The entry point for any WSGI server: `gunicorn --workers 4 --threads 8 explorer.wsgi:application`."""

from explorer.server.app import create_app
from explorer.server.serving import own_the_process, prepare
from explorer.server.start import Start

prepare()
own_the_process()
application = create_app(Start(namespace=None)).server
