# A legal server, typed with the fewest keys.
scenario: service-denial
units: sq
board: [16, 16]
pieces:
  - {id: L1, kind: schema, tags: [large], at: [4, 12]}  # C11-F14
  - {id: L2, kind: schema, tags: [large], at: [12, 4]}  # K3-N6
  - {id: M1, kind: schema, tags: [medium], at: [4, 3]}  # C3-F4
  - {id: M2, kind: schema, tags: [medium], at: [12, 13]}  # K13-N14
  - {id: S1, kind: schema, tags: [small], at: [8, 8]}  # H8-I9
  - {id: S2, kind: schema, tags: [small], at: [14, 9]}  # N9-O10
  - {id: n1, kind: node, at: [3.5, 11.5], on_top_of: L1}  # D12
  - {id: n2, kind: node, at: [12.5, 4.5], on_top_of: L2}  # M5
  - {id: p1, kind: pylon, at: [3.5, 2.5], on_top_of: M1}  # D3
  - {id: p2, kind: pylon, at: [12.5, 13.5], on_top_of: M2}  # M14
  - {id: p3, kind: pylon, at: [7.5, 7.5], on_top_of: S1}  # H8
  - {id: p4, kind: pylon, at: [14.5, 8.5], on_top_of: S2}  # O9
  - {id: f1, kind: deployment-token, side: first, value: A, beside: p1}
  - {id: f2, kind: deployment-token, side: first, value: B, beside: p2}
  - {id: f3, kind: deployment-token, side: first, value: C, beside: p3}
  - {id: f4, kind: deployment-token, side: first, value: D, beside: p4}
  - {id: s1, kind: deployment-token, side: second, value: D, beside: p1}
  - {id: s2, kind: deployment-token, side: second, value: C, beside: p2}
  - {id: s3, kind: deployment-token, side: second, value: B, beside: p3}
  - {id: s4, kind: deployment-token, side: second, value: A, beside: p4}
