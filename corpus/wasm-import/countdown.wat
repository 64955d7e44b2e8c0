(module
  (global $step i32 (i32.const 1))
  (memory 1)
  (func (export "countdown") (param $left i32) (result i32)
    (loop $again
      (local.set $left (i32.sub (local.get $left) (global.get $step)))
      (br_if $again (local.get $left)))
    (local.get $left)))
