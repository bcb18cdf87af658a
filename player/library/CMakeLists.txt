beatfall_module(library USES chart db PACKAGES libarchive libcurl)
