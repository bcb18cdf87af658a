beatfall_module(net PUBLIC address.h http.h USES base platform EXCLUDE "_module\\.c$")
beatfall_loadable_module(net http_module.c libcurl)
