grading: custom
on_reject: continue
