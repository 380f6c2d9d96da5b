<?xml version='1.0' encoding='utf-8'?>
<gameSystem id="fen-wars" name="Fen Wars" revision="1" battleScribeVersion="2.03" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <costTypes>
    <costType id="pts" name="pts" defaultCostLimit="-1" />
    <costType id="favour" name="Favour" defaultCostLimit="-1" />
  </costTypes>
  <profileTypes>
    <profileType id="model" name="Model">
      <characteristicTypes>
        <characteristicType id="move" name="Move" />
        <characteristicType id="skill" name="Skill" />
        <characteristicType id="wounds" name="Wounds" />
      </characteristicTypes>
    </profileType>
    <profileType id="weapon" name="Weapon">
      <characteristicTypes>
        <characteristicType id="range" name="Range" />
        <characteristicType id="damage" name="Damage" />
      </characteristicTypes>
    </profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="leader" name="Leader" />
    <categoryEntry id="troops" name="Troops" />
    <categoryEntry id="support" name="Support" />
    <categoryEntry id="infantry" name="Infantry" />
    <categoryEntry id="general" name="General">
      <constraints>
        <constraint field="selections" scope="roster" shared="true" includeChildSelections="true" includeChildForces="true" id="bound-1" type="max" value="1" />
      </constraints>
    </categoryEntry>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="warband" name="Warband">
      <categoryLinks>
        <categoryLink id="slot-leader" name="Leader" targetId="leader">
          <constraints>
            <constraint field="selections" scope="parent" shared="true" id="bound-2" type="min" value="1" />
            <constraint field="selections" scope="parent" shared="true" id="bound-3" type="max" value="2" />
          </constraints>
        </categoryLink>
        <categoryLink id="slot-troops" name="Troops" targetId="troops">
          <constraints>
            <constraint field="selections" scope="parent" shared="true" id="bound-4" type="min" value="1" />
            <constraint field="selections" scope="parent" shared="true" id="bound-5" type="max" value="4" />
          </constraints>
        </categoryLink>
        <categoryLink id="slot-support" name="Support" targetId="support">
          <constraints>
            <constraint field="selections" scope="parent" shared="true" id="bound-6" type="max" value="2" />
          </constraints>
        </categoryLink>
      </categoryLinks>
      <forceEntries>
        <forceEntry id="allies" name="Allies">
          <constraints>
            <constraint field="forces" scope="parent" shared="true" id="bound-7" type="max" value="1" />
          </constraints>
          <categoryLinks>
            <categoryLink id="slot-troops" name="Troops" targetId="troops">
              <constraints>
                <constraint field="selections" scope="parent" shared="true" id="bound-8" type="min" value="1" />
                <constraint field="selections" scope="parent" shared="true" id="bound-9" type="max" value="2" />
              </constraints>
            </categoryLink>
            <categoryLink id="slot-support" name="Support" targetId="support" />
          </categoryLinks>
        </forceEntry>
      </forceEntries>
    </forceEntry>
    <forceEntry id="patrol" name="Patrol">
      <categoryLinks>
        <categoryLink id="slot-leader" name="Leader" targetId="leader">
          <constraints>
            <constraint field="selections" scope="parent" shared="true" id="bound-10" type="max" value="1" />
          </constraints>
        </categoryLink>
        <categoryLink id="slot-troops" name="Troops" targetId="troops">
          <constraints>
            <constraint field="selections" scope="parent" shared="true" id="bound-11" type="max" value="2" />
          </constraints>
        </categoryLink>
        <categoryLink id="slot-support" name="Support" targetId="support" />
      </categoryLinks>
    </forceEntry>
  </forceEntries>
  <sharedRules>
    <rule id="wader" name="Wader">
      <description>This unit crosses water at full speed.</description>
    </rule>
  </sharedRules>
  <sharedSelectionEntries>
    <selectionEntry id="commander" name="Commander" type="upgrade">
      <categoryLinks>
        <categoryLink id="as-general" name="General" targetId="general" />
      </categoryLinks>
      <constraints>
        <constraint field="selections" scope="parent" shared="true" id="bound-12" type="max" value="1" />
      </constraints>
    </selectionEntry>
  </sharedSelectionEntries>
</gameSystem>