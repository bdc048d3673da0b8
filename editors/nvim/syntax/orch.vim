" Highlighting for orcheck models.
if exists("b:current_syntax")
  finish
endif

syntax keyword orchStatement if then else when let for either any accept reject
syntax keyword orchOperator and or not implies iff in forall exists like matches leadsto with
syntax keyword orchConstant true false none nothing missing_claim stale_witness missing_authority forbidden_actuation
syntax keyword orchConstant reliance_failure invalid_message unmet
syntax keyword orchFunction seen count just sum last total
syntax keyword orchStructure const type enum record def events var step event read write infer claim authority policy item
syntax keyword orchStructure relation invariant reachable progress service neural symbolic world user orchestrator
syntax keyword orchStructure safeguard spec log
syntax keyword orchType set map list id bool string int time
syntax keyword orchKeyword actuation_ok allow as asserts authority_ok by call cat check context derives effective
syntax keyword orchKeyword at ensures expect fact failed fair from granted holds ideal ignore ignored import initially
syntax keyword orchKeyword invalidated is means needs of on permits provided records refuted requires revoked rule
syntax keyword orchKeyword says since source succeeded supports universal witnessed witnesses_ok writes
syntax keyword orchKeyword after ask expires within
syntax match orchNumber "\<\d[0-9_]*\(ms\|s\|min\|h\|d\)\?\>"
syntax match orchString '"[^"]*"'
syntax match orchComment "\(//\|#\).*"
syntax region orchComment start="/\*" end="\*/"

for s:group in split('Statement Operator Constant Function Structure Type Keyword Number String Comment')
  execute 'highlight default link orch' . s:group s:group
endfor

let b:current_syntax = "orch"
