// Keeps one copy of each ApiMember, and of each of their parts and strings: an heir repeats all that it
// inherits, and a file that is checked again repeats nearly all that it had.
#ifndef GDJ_MEMBER_POOL_H
#define GDJ_MEMBER_POOL_H
#include "analysis/registration/api.h"

typedef struct MemberPool MemberPool;

MemberPool *gdj_member_pool_new(void);
void gdj_member_pool_free(MemberPool *pool);
// The copy lasts as long as the pool, and borrows nothing. Safe on any thread.
const ApiMember *gdj_pooled_member(MemberPool *pool, const ApiMember *member);
// In bytes.
size_t gdj_member_pool_size(const MemberPool *pool);
#endif
