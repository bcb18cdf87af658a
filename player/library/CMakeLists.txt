beatfall_module(library USES chart db net EXCLUDE "_module\\.c$")
beatfall_loadable_module(library install/archive_module.c libarchive)
