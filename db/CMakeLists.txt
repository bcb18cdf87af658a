beatfall_module(db USES base platform PACKAGES sqlite3 jansson gio-2.0 zlib)
