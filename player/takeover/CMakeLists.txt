beatfall_module(takeover PUBLIC takeover.h USES history library settings skin)
