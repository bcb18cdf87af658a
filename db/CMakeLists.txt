beatfall_module(db USES base PACKAGES sqlite3 jansson)
