// One judged member as plain data.
#ifndef GDJ_MEMBER_API_H
#define GDJ_MEMBER_API_H
#include "analysis/registration/api.h"
#include "analysis/registration/model.h"

// It points into scratch and into other files' facts, so it lasts for one query.
ApiMember gdj_member_api(const Registration *registration, const Member *member, Mode mode);
#endif
