# In: each species' newest release, and a curator's decisions. Out: results/audit.

OTHER_FILES["audit"] = lambda: []
