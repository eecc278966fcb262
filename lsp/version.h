#ifndef GDJ_VERSION_H
#define GDJ_VERSION_H

#define GDJ_VERSION "0.1.0"
#endif
