beatfall_link_packages(test_install libarchive gio-2.0)
beatfall_link_packages(test_tables libarchive gio-2.0)
