- type: utilityCurvePreset
  id: NearerIsBetter
  curve: !type:QuadraticCurve { slope: -0.9, yOffset: 1 }

# The nearest living enemy in sight. The one being fought is not lost by stepping round a corner.
- type: utilityQuery
  id: EnemiesInSight
  query: [!type:NearbyHostilesQuery {}]
  considerations:
    - !type:TargetIsAliveCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }
    - !type:TargetInLOSOrCurrentCon { curve: !type:BoolCurve {} }

# The nearest living enemy that a shot could be aimed at now.
- type: utilityQuery
  id: EnemiesInLineOfFire
  query: [!type:NearbyHostilesQuery {}]
  considerations:
    - !type:TargetIsAliveCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }
    - !type:TargetInLOSCon { curve: !type:BoolCurve {} }

# Scent goes through walls and doors. Prey in sight still counts double.
- type: utilityQuery
  id: EnemiesByScent
  query: [!type:NearbyHostilesQuery {}]
  considerations:
    - !type:TargetIsAliveCon { curve: !type:BoolCurve {} }
    - !type:TargetDistanceCon { curve: !type:PresetCurve { preset: NearerIsBetter } }
    - !type:TargetInLOSOrCurrentCon { curve: !type:QuadraticCurve { slope: 0.5, yOffset: 0.5 } }
