beatfall_module(net USES base EXCLUDE "_module\\.c$" PUBLIC http.h)
beatfall_loadable_module(net http_module.c libcurl)
