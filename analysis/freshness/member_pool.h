// Keeps one copy of each member that registrars describe, since an heir's repeats all that it inherits.
#ifndef GDJ_MEMBER_POOL_H
#define GDJ_MEMBER_POOL_H
#include "analysis/registration/api.h"

typedef struct MemberPool MemberPool;

MemberPool *gdj_member_pool_new(void);
void gdj_member_pool_free(MemberPool *pool);
// The copy lasts as long as the pool, and borrows only the enums' names and entries. Safe on any thread.
const ApiMember *gdj_pooled_member(MemberPool *pool, const ApiMember *member);
#endif
