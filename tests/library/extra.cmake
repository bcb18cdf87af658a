beatfall_link_packages(test_install libarchive)
beatfall_link_packages(test_tables gio-2.0)
