beatfall_module(db USES base PACKAGES sqlite3 jansson gio-2.0 zlib)
