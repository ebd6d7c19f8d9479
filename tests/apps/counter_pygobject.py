"""A counter in PyGObject. Its argument is how much a click adds."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window()
total = Gtk.Label(label="0")
add = Gtk.Button(label="Add")
add.connect("clicked", lambda _: total.set_text(str(int(total.get_text()) + int(sys.argv[1]))))
box = Gtk.Box()
box.add(total)
box.add(add)
window.add(box)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
